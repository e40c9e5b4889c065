from judgec.cli.main import main

main(prog_name="judgec")
