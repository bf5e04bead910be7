"""What customers, inspectors and order notes say about returned goods."""

BROKEN, WRONG, SEALED, OPENED = "broken", "wrong", "sealed", "opened"
REASONS = {BROKEN: "Damaged", WRONG: "Wrong item"}
FINDINGS = {
    BROKEN: ("Crushed in transit", "Split along one side", "Unusable, badly made"),
    WRONG: ("We packed another model", "Our picking error, other model"),
    SEALED: ("Seals intact, no fault", "Never unwrapped, as new", "Unopened and sound"),
    OPENED: ("Unwrapped, but nothing wrong", "Seal cut, goods perfect", "Box opened, no fault"),
}
CLAIMS = {
    BROKEN: ("The goods reached me in a sorry state.", "I think that the goods are faulty."),
    WRONG: ("This is not what I asked for.", "The label and the contents do not agree."),
    SEALED: ("It turns out that I ordered too much.", "Our plans have changed."),
    OPENED: ("I had a look, and it is not for me.", "I have found something that I like better."),
}
MADE_TO_ORDER = (
    "Every item was marked with the customer's initials before dispatch.",
    "The workshop put the customer's own logo on all of these.",
)
HARMLESS = (
    "Asked about initials on the goods, but went without in the end.",
    "Gift card enclosed. The goods are from ordinary stock.",
    "Wanted longer to decide about returns, but we kept to the usual terms.",
    "The gift box bears their name, but the goods inside are plain.",
    "Saw an engraved sample in the showroom, and chose the ordinary kind.",
)
WITHDRAWS = "On second thoughts, please post the goods back to me. I want no money."
RENEWS = "Sorry to dither. Do go ahead as I first asked."
ONLY_ONE = "Refund just one of them, please. The rest went in by mistake, so do post those back."
PROMISE = "As they were unsure, we gave them {} days from the order to change their mind."
IDLE_REPLIES = (
    "I only wanted to ask how long a refund usually takes.",
    "I did think of asking for the goods back, but no: my request stands.",
    "My neighbour would have taken one off me, but has thought better of it.",
    "Please put the money back on the card that I paid with.",
)
