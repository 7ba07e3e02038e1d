"""Technique 7, orders of priority: try several orders of planning and play the best."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from math import factorial
from random import Random

from gridlib.pacman.bots.claims import Claims
from gridlib.pacman.bots.search import Plan


def orders_to_try(pac_ids: Sequence[int], most: int, seed: int) -> list[tuple[int, ...]]:
    """All orders if there are at most `most`; otherwise the given one and a sample."""
    if factorial(len(pac_ids)) <= most:
        return list(permutations(pac_ids))
    random = Random(seed)
    orders = [tuple(pac_ids)]
    while len(orders) < most:
        order = tuple(random.sample(pac_ids, len(pac_ids)))
        if order not in orders:
            orders.append(order)
    return orders


def total_score(plans: dict[int, Plan]) -> float:
    return sum(plan.score for plan in plans.values())


def best_plans(claims: Claims, orders: Iterable[Sequence[int]]) -> dict[int, Plan]:
    """The plans of the order with the best total. The dict is in that order."""
    return max(map(claims.plan, orders), key=total_score)
