"""The one flag under which a response is executed."""

import click

run_code_option = click.option(
    "--run-code", is_flag=True, help="Allow each row's `tests` to be run on the code in its response, in a sandbox."
)
