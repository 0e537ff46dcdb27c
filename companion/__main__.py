"""The `companion` program."""

import gc


def run() -> None:
    # What is imported lasts as long as the program, and collecting it is a fifth of starting up.
    gc.disable()
    from companion.cli import main

    gc.freeze()
    gc.enable()
    main(prog_name="companion")


if __name__ == "__main__":
    run()
