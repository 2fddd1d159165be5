from facetlens.cli import main

main(prog_name="facetlens")
