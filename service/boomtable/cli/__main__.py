from boomtable.cli import main

main(prog_name="boomtable")
