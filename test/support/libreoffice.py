"""Prints the body paragraphs of Word files as LibreOffice reads them, after accepting or rejecting all changes."""

import json
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

COMMANDS = {"accept": ".uno:AcceptAllTrackedChanges", "reject": ".uno:RejectAllTrackedChanges"}


def paragraphs(text):
    for item in text.createEnumeration():
        if item.supportsService("com.sun.star.text.TextTable"):
            for name in item.getCellNames():
                yield from paragraphs(item.getCellByName(name))
        else:
            yield item.getString()


def marks(document):
    changes = [f"{change.RedlineType} by {change.RedlineAuthor}" for change in document.Redlines.createEnumeration()]
    fields = document.TextFields.createEnumeration()
    comments = [field for field in fields if field.supportsService("com.sun.star.text.textfield.Annotation")]
    return changes + [f"Comment by {comment.Author}: {comment.Content}" for comment in comments]


def everywhere(document):
    frames = (document.TextFrames.getByIndex(i) for i in range(document.TextFrames.Count))
    framed = [line for frame in frames for line in paragraphs(frame)]
    # A frame may hold a page number, which depends on the layout.
    return [*paragraphs(document.getText()), "FRAMES", *(line for line in framed if not line.isdigit())]


def notes(document):
    return [each.getByIndex(i).getString() for each in (document.Footnotes, document.Endnotes) for i in range(each.Count)]


def connect(pipe, office):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    while office.poll() is None:
        try:
            return resolver.resolve(f"uno:{pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.2)
    sys.exit("LibreOffice did not start")


with tempfile.TemporaryDirectory() as profile:
    pipe = f"pipe,name=stet{uuid.uuid4().hex}"
    options = ["--headless", "--norestore", f"-env:UserInstallation={Path(profile).as_uri()}", f"--accept={pipe};urp;"]
    office = subprocess.Popen(["soffice", *options], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    context = connect(pipe, office)
    desktop, dispatcher = (
        context.ServiceManager.createInstanceWithContext(f"com.sun.star.frame.{name}", context)
        for name in ("Desktop", "DispatchHelper")
    )
    try:
        results = []
        for path, action in json.loads(sys.argv[1]):
            document = desktop.loadComponentFromURL(Path(path).as_uri(), "_blank", 0, (PropertyValue("Hidden", 0, True, 0),))
            if action in COMMANDS:
                dispatcher.executeDispatch(document.getCurrentController().getFrame(), COMMANDS[action], "", 0, ())
            if action == "notes-then-reject":
                found = notes(document)
                dispatcher.executeDispatch(document.getCurrentController().getFrame(), COMMANDS["reject"], "", 0, ())
                results.append([*("a note" if note else "a blank note" for note in found), *notes(document), *everywhere(document)])
            else:
                results.append(marks(document) if action == "list" else list(paragraphs(document.getText())))
            document.close(True)
        print(json.dumps(results))
    finally:
        desktop.terminate()
        office.wait()
