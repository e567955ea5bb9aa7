from printkit.tuning import tune_interpreter

tune_interpreter()  # Before the imports, which make most of a small command's objects.

from printkit.cli import main  # noqa: E402

if __name__ == "__main__":
    main(prog_name="printkit")
