import pytest

# Made-up rows in the layout of the General Inquirer's spreadsheet, whose lines end in a bare CR.
INQUIRER = """Entry,Positiv,Negativ,Strong,EMOT,Virtue,Vice,PosAff
GREAT#1,Positiv,,Strong,,,,
GREAT#2,,,,,,,
FRIENDLY,Positiv,,,EMOT,Virtue,,
NICE,Positiv,,,,Virtue,,PosAff
CHEERFUL,Positiv,,,,,,PosAff
DIRTY,,Negativ,,,,Vice,
CHEAP#1,Positiv,,,,,,
CHEAP#2,,Negativ,,,,,
LARGE,,,Strong,,,,
"""


@pytest.fixture
def inquirer_file(tmp_path):
    path = tmp_path / "inquirer.csv"
    path.write_text(INQUIRER, newline="\r")
    return path
