# The README's recording. docs/record runs it.
Output docs/demo.gif
Set FontFamily "DejaVu Sans Mono"
Set FontSize 18
Set LetterSpacing 0
Set Width 930
Set Height 545
Set Padding 12
Set Framerate 12
Set Theme "Catppuccin Mocha"
Hide
Type "clear; ratelab demo"
Enter
Wait+Screen /boundary burst/
Show
Wait+Screen@30s /let 200 through/
Sleep 6s
Hide
