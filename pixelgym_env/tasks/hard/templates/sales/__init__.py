"""The workflows about sales."""

from pixelgym_env.tasks.hard.templates.sales.honour_privacy_requests import honour_privacy_requests
from pixelgym_env.tasks.hard.templates.sales.prepare_renewals import prepare_renewals
from pixelgym_env.tasks.hard.templates.sales.redraw_territories import redraw_territories
from pixelgym_env.tasks.hard.templates.sales.take_in_fair_leads import take_in_fair_leads
from pixelgym_env.tasks.hard.templates.sales.update_pipeline import update_pipeline
from pixelgym_env.tasks.hard.templates.sales.work_out_commissions import work_out_commissions

TEMPLATES = (
    take_in_fair_leads,
    redraw_territories,
    update_pipeline,
    prepare_renewals,
    honour_privacy_requests,
    work_out_commissions,
)
