"""The workflows about finance."""

from pixelgym_env.tasks.hard.templates.finance.bill_client_time import bill_client_time
from pixelgym_env.tasks.hard.templates.finance.chase_overdue_orders import chase_overdue_orders
from pixelgym_env.tasks.hard.templates.finance.close_expenses import close_expenses
from pixelgym_env.tasks.hard.templates.finance.consolidate_budget import consolidate_budget
from pixelgym_env.tasks.hard.templates.finance.correct_board_deck import correct_board_deck
from pixelgym_env.tasks.hard.templates.finance.prepare_payment_run import prepare_payment_run

TEMPLATES = (
    bill_client_time,
    chase_overdue_orders,
    close_expenses,
    consolidate_budget,
    correct_board_deck,
    prepare_payment_run,
)
