import click


@click.command()
def command() -> None:
    """Print the reference of what judge programs can import."""
    from judgec.compiler.kit_reference import kit_reference

    click.echo(kit_reference(), nl=False)
