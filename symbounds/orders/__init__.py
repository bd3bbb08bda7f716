"""Decides orders of growth. The search proposes evidence; only its replay gives a verdict."""

from symbounds.orders.deciding import decide_order, order
from symbounds.orders.outcome import OrderOutcome
from symbounds.reductions.orders import Question

__all__ = ["OrderOutcome", "Question", "decide_order", "order"]
