"""Random uses of subranges that take three bytes."""

from support.random_programs.formulas import Leaf, Node

DECLARATIONS = "var Purse: 0..999999; Debt: -999999..999999;\n"
BASES = {"Purse": "cardinal", "Debt": "longint"}


class LongSubranges:
    """A part of `Expressions`."""

    def long_subrange(self):
        name, kind = self.choose.choice(list(BASES.items()))
        return Leaf(f"{kind}({name})", kind)

    def long_subrange_statement(self):
        name, kind = self.choose.choice(list(BASES.items()))
        total = self.dialect.cast(Node("+", (self.long_subrange(), self.integer(1))), kind)
        value = self.dialect.stored(Node("mod", (total, 1_000_000)), kind)
        return f"{name} := {value}; Mix(word({name})); Mix(hi({kind}({name})))"
