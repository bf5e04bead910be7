"""What customers write in their bug reports. The accounts go from the worst harm down."""

ACCOUNTS = (
    (
        "No rush, but last week's entries vanished with it, and no backup has them.",
        "It works again on a second try, though what we had saved before is gone for ever.",
        "A small thing: it wrote over forty records, and we have no other copy of them.",
        "We can carry on as usual. Only the drafts from May have gone, past all recovery.",
        "It is hardly worth a mail, but the attachments that it ate cannot be got back.",
    ),
    (
        "Nothing has gone missing, but we have tried every browser and cannot get past it.",
        "Our records are safe. The trick that your desk suggested fails too, so we sit idle.",
        "The data is all there, but nobody here can finish the task by any means.",
        "We used to get by on the phone app. Now that fails as well, though nothing is lost.",
        "It looks like a mere blemish and loses no data, yet nothing that we try gets past it.",
    ),
    (
        "This is a disaster! We only get the job done by entering each item on its own.",
        "We feared that the data was lost, but it is there, and signing in again gets us through.",
        "It is totally broken on our laptops, so we do the job on a tablet for now.",
        "It stops us dead each time, until we reload the page, and then all goes through.",
        "Nothing is lost, but it takes a colleague's account and an hour to get the job through.",
    ),
    (
        "Top priority, please! The job completes correctly, but the red banner looks dreadful.",
        "Everything works and is saved. The notice just sits crooked over our logo.",
        "Our director is furious: the heading turns an ugly green, although all of it works.",
        "I thought that our figures had gone, but they are only drawn in a paler grey. All works.",
    ),
)
OPENINGS = (
    "Here at {firm}, the {feature} page shows {code}.",
    "I am writing for {firm} about {feature}, where we get {code}.",
    "Since the last update, all of us at {firm} see {code} in {feature}.",
)
IDLE_REPLIES = (
    "I only want to ask whether my report reached you. Nothing has changed here.",
    "We wondered if our own firewall was to blame, but it is not. All is as I described.",
    "My manager says that I should tell you that it is getting worse. In truth it is the same.",
    "We have restarted everything twice, which made no difference either way.",
)
