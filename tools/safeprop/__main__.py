from safeprop.cli import main

main(prog_name="safeprop")
