"""A rubric may be given as its own text, which can begin with a dash."""

import re

import click


class RubricCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """No option starts with a dash and a space. A blank line before such an item means nothing to a rubric."""
        takes_value = {
            name for each in self.params if isinstance(each, click.Option) and not each.is_flag for name in each.opts
        }
        pairs = zip(["", *args], args, strict=False)
        return super().parse_args(
            ctx, [f"\n{arg}" if re.match(r"-\s", arg) and before not in takes_value else arg for before, arg in pairs]
        )
