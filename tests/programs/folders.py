"""Makes the projects and the repositories that the tests run on."""

import subprocess


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def commit(folder):
    for command in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "All"]):
        subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@localhost", *command],
                       cwd=folder, check=True, capture_output=True)
    return folder
