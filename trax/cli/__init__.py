"""The subcommands of `trax`, a module each."""

# Maps each subcommand to its module.
SUBCOMMANDS = {
    "demo": "demo",
    "serve": "serve",
    "work": "work",
    "status": "status",
    "enqueue": "enqueue",
    "job": "job",
    "signal": "signal",
    "cause": "cause",
    "bulk": "bulk",
    "train": "train",
    "sync": "sync",
    "import": "imports",
    "export": "export",
    "apikey": "apikey",
    "seed": "seed",
}
