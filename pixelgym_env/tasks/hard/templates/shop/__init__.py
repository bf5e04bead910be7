"""The workflows about running the shop."""

from pixelgym_env.tasks.hard.templates.shop.collect_payments import collect_payments
from pixelgym_env.tasks.hard.templates.shop.prepare_sale import prepare_sale
from pixelgym_env.tasks.hard.templates.shop.reconcile_stock import reconcile_stock
from pixelgym_env.tasks.hard.templates.shop.run_recall import run_recall
from pixelgym_env.tasks.hard.templates.shop.settle_returns import settle_returns
from pixelgym_env.tasks.hard.templates.shop.ship_backlog import ship_backlog

TEMPLATES = (
    reconcile_stock,
    settle_returns,
    run_recall,
    ship_backlog,
    prepare_sale,
    collect_payments,
)
