"""Orders: a shop's orders, refunds, products, stock, discounts and charts."""

from pixelgym_env.tasks.office.app import App
from pixelgym_env.tasks.office.apps.orders import commands, route, seeding, view, way
from pixelgym_env.tasks.office.apps.orders.records import Discount, Order, Product

APP = App(
    name="orders",
    title="Orders",
    icon="shopping-bag",
    tone="purple",
    seeders={
        Product: seeding.seed_products,
        Discount: seeding.seed_discounts,
        Order: seeding.seed_orders,
    },
    layouts=2,
    home=route.home,
    view=view.view,
    way=way.way,
    stray=commands.stray,
    crowded=route.crowded,
)
