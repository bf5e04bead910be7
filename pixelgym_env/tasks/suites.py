"""Our own families, by suite. A family joins the catalog by being listed here.

The entry `my-task-v1` of the suite `classic` is `FAMILY` in `classic/my_task.py`. A later version
has a module of its own, such as `my_task_v2.py`, and is listed in another suite than a frozen one.
"""

SUITES: dict[str, tuple[str, ...]] = {
    "classic": (
        "vendor-form-v1",
        "click-button-v1",
        "choose-option-v1",
        "enter-text-v1",
        "generated-form-v1",
        "move-file-v1",
        "change-setting-v1",
        "enter-formula-v1",
        "append-text-v1",
        "gather-facts-v1",
        "join-records-v1",
        "apply-rules-v1",
        "late-correction-v1",
        "recover-error-v1",
        "review-commit-v1",
    ),
    "office": (
        "mail-v0",
        "files-v0",
        "sheets-v0",
        "crm-v0",
        "writer-v0",
        "slides-v0",
        "calendar-v0",
        "board-v0",
        "orders-v0",
        "settings-v0",
    ),
    "hard": ("workflows-v0",),
}
IN_THE_OFFICE = ("office", "hard")
"""The suites whose families are the office's kind."""
