-- The exact sliding window of one key, under every rule, as one atomic step.
--
-- KEYS[1] is a sorted set whose scores are all 0, so that it sorts as text:
--   <time><id>  a recorded request; its id keeps equal times apart
--   id:<id>     the receipt for it, which stops a retry from counting again
--   now:<time>  the newest time that the key has seen
--
-- A time is nanoseconds since 1970 in 19 digits. Lua's numbers are floats,
-- exact to 15 digits, so times stay text and are subtracted in two halves.
--
-- ARGV is the operation, the request's id, its time (empty for the server's),
-- the key's lifetime in milliseconds, and each rule's limit and reach: the age
-- at which a request has left the window.
local key, op, id, at, lifetime = KEYS[1], ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local AFTER_TIMES = '(:' -- the character after 9

local function split(time) return tonumber(time:sub(1, 10)), tonumber(time:sub(11)) end
local function join(seconds, nanos) return string.format('%010.0f%09.0f', seconds, nanos) end

-- The earliest time that is less than reach before now.
local function window_start(now, reach)
  local seconds, nanos = split(now)
  local reach_seconds, reach_nanos = split(reach)
  nanos = nanos - reach_nanos + 1
  seconds = seconds - reach_seconds + math.floor(nanos / 1e9)
  if seconds < 0 then return join(0, 0) end
  return join(seconds, nanos % 1e9)
end

local server_clock = at == ''
if server_clock then
  local time = redis.call('TIME')
  at = join(time[1], time[2] * 1000)
end

-- A key's time never runs backwards.
local clock = redis.call('ZRANGE', key, -1, -1)[1]
local now = clock and clock:sub(5) or at
if at > now then now = at end

-- Check every rule. Where one is full, note whose leaving will make room.
local total = redis.call('ZLEXCOUNT', key, '-', AFTER_TIMES)
local room, oldest, rules = true, now, {}
for i = 5, #ARGV, 2 do
  local limit, start = tonumber(ARGV[i]), window_start(now, ARGV[i + 1])
  local count, blocker = redis.call('ZLEXCOUNT', key, '[' .. start, AFTER_TIMES), -1
  if count >= limit then
    room = false
    blocker = redis.call('ZRANGE', key, total - limit, total - limit)[1]:sub(1, 19)
  end
  if start < oldest then oldest = start end
  table.insert(rules, count)
  table.insert(rules, blocker)
end

-- Record in all of them or in none. The clock is written before anything is
-- removed, since Redis refuses a script for lack of memory only at its first write.
local repeated = redis.call('ZSCORE', key, 'id:' .. id)
local record = not repeated and (op == 'hit' or op == 'allow' and room)
redis.call('ZADD', key, 0, 'now:' .. now)
if record then
  redis.call('ZADD', key, 0, (op == 'hit' and at or now) .. id, 0, 'id:' .. id)
end
if clock and clock ~= 'now:' .. now then redis.call('ZREM', key, clock) end

-- A call adds one request at most, so removing a few keeps up and never stalls.
for _, request in ipairs(redis.call('ZRANGEBYLEX', key, '-', '(' .. oldest, 'LIMIT', 0, 32)) do
  redis.call('ZREM', key, request, 'id:' .. request:sub(20))
end

-- If the server's clock was set back, the key's must be waited for.
if server_clock and now > at then lifetime = lifetime + (split(now) - split(at) + 1) * 1000 end
redis.call('PEXPIRE', key, lifetime)

return { at, (room or repeated) and 1 or 0, record and 1 or 0, unpack(rules) }
