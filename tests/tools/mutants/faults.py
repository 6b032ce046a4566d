"""Small faults to plant in a module, one at a time."""

import ast
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

SWAPS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.Div: (ast.Mult,),
    ast.FloorDiv: (ast.Mult,),
    ast.Pow: (ast.Mult,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}


class Mutant(NamedTuple):
    line: str
    change: str
    source: str


def mutants(source: str) -> Iterator[Mutant]:
    tree, lines = ast.parse(source), source.splitlines()
    for parent, field, node in list(_sites(tree)):
        held = getattr(parent, field)
        for change, fault in _faults(node):
            many = isinstance(held, list)
            setattr(parent, field, [fault if n is node else n for n in held] if many else fault)
            yield Mutant(lines[node.lineno - 1].strip(), change, ast.unparse(tree))
        setattr(parent, field, held)


def _sites(parent: ast.AST) -> Iterator[tuple[ast.AST, str, ast.AST]]:
    """Every node but the types in a signature, which do nothing when the code runs."""
    for field, held in ast.iter_fields(parent):
        if field == "returns" or isinstance(parent, ast.arg):
            continue
        for node in held if isinstance(held, list) else [held]:
            if isinstance(node, ast.AST):
                yield parent, field, node
                yield from _sites(node)


def _faults(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    match node:
        case ast.Constant(bool(value)):
            yield f"{value} to {not value}", ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            for near in (value + 1, value - 1):
                yield f"{value} to {near}", ast.parse(str(near), mode="eval").body
        case ast.Constant(str(value)) if " " not in value:  # Tags and ids, but no prose.
            yield f"{value!r} to '?'", ast.Constant("?")
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            for other in SWAPS.get(type(op), ()):
                yield f"{type(op).__name__} to {other.__name__}", _but(node, op=other())
        case ast.Compare(ops=ops):
            for op_at, op in enumerate(ops):
                for other in SWAPS[type(op)]:
                    swapped = [*ops[:op_at], other(), *ops[op_at + 1 :]]
                    yield f"{type(op).__name__} to {other.__name__}", _but(node, ops=swapped)
        case ast.UnaryOp(op=op, operand=operand):
            yield f"no {type(op).__name__}", operand
        case ast.If() | ast.IfExp():
            for verdict in (True, False):
                yield f"if {verdict}", _but(node, test=ast.Constant(verdict))
        case ast.Expr(ast.Call() | ast.Yield() | ast.YieldFrom()) | ast.Raise():
            yield "no statement", ast.Pass()
        case ast.Call(ast.Name("min" | "max" as name), [_, _] as arguments):
            for kept in arguments:
                yield f"{name} to {ast.unparse(kept)}", kept
        case ast.Call(keywords=keywords):
            for dropped in keywords:
                others = [keyword for keyword in keywords if keyword is not dropped]
                yield f"no {dropped.arg}=", _but(node, keywords=others)
    if isinstance(node, ast.BoolOp):
        for dropped in node.values:
            others = [value for value in node.values if value is not dropped]
            yield f"no {ast.unparse(dropped)}", _but(node, values=others)


def _but(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed
