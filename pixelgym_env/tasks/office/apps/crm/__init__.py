"""CRM: contacts, companies, deals and activities, with saved views, bulk changes and merging."""

from pixelgym_env.tasks.office.app import App
from pixelgym_env.tasks.office.apps.crm import commands, route, seeding, view, way
from pixelgym_env.tasks.office.apps.crm.records import Activity, Company, Deal, SavedView
from pixelgym_env.tasks.office.people import Contact

APP = App(
    name="crm",
    title="CRM",
    icon="contact",
    tone="teal",
    seeders={
        Company: seeding.seed_companies,
        Contact: seeding.seed_contacts,
        Deal: seeding.seed_deals,
        Activity: seeding.seed_activities,
        SavedView: seeding.seed_views,
    },
    layouts=2,
    home=route.home,
    view=view.view,
    way=way.way,
    stray=commands.stray,
    crowded=route.crowded,
)
