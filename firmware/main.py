# Safeprop starts here. Ctrl-C, or MENU held at power-on, gives the REPL.
from safe import boot

boot.run()
