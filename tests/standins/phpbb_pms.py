"""The stand-in phpBB's private messages."""

import re
from dataclasses import dataclass

from tests.standins import phpbb_markup as html
from tests.standins.phpbb_visit import Member

INBOX, SENTBOX, OUTBOX, UNDELIVERED, HELD = 0, -1, -2, -3, -4
CAPACITY = 50
PER_PAGE = 25
MAX_FOLDERS = 4
MAX_RECIPIENTS = 5


@dataclass(eq=False)
class Pm:
    id: int
    author: Member
    time: int
    subject: str
    html: str
    edited: int = 0
    retracted: bool = False


def box(member, folder):
    return member.pms.setdefault(folder, [])


def control_panel(visit):
    args = visit.request.args
    if args.get("mode") == "compose":
        return _compose(visit)
    if args.get("mode") == "options":
        return _options(visit)
    if "submit_mark" in visit.form:
        _apply_to_marked(visit)
    _deliver(visit.member, release="release" in args)
    return _view(visit) if "p" in args else _list(visit)


def _deliver(member, release):
    """All or nothing. An empty inbox takes any number."""
    arriving = member.pms.pop(UNDELIVERED, []) + (member.pms.pop(HELD, []) if release else [])
    inbox = box(member, INBOX)
    fits = not inbox or len(inbox) + len(arriving) <= CAPACITY
    box(member, INBOX if fits else HELD).extend(arriving)
    for pm in arriving:
        if pm in box(pm.author, OUTBOX):
            box(pm.author, OUTBOX).remove(pm)
            pm.author.pms[SENTBOX] = [*box(pm.author, SENTBOX), pm][-CAPACITY:]


def _list(visit):
    folder, member, args = visit.number("f"), visit.member, visit.request.args
    # The second half is fetched in reverse, where ties fall the other way.
    tie = -1 if visit.number("start") > len(box(member, folder)) / 2 else 1
    by = {"a": lambda pm: pm.author.name, "s": lambda pm: pm.subject}.get(args.get("sk"), bool)
    pms = sorted(
        box(member, folder),
        key=lambda pm: (by(pm), pm.time, tie * pm.id),
        reverse=args.get("sd") != "a",
    )
    start, shown = visit.window(pms, PER_PAGE)
    action = f"ucp.php?i=pm&mode=view&action=view_folder&f={folder}"
    moves = "".join(
        f'<option value="{n}">To {name}</option>' for n, name in member.folder_names.items()
    )
    inside = (
        f"<p>{len(pms) * 100 // CAPACITY} % voll ({len(pms)} von {CAPACITY})</p>"
        + html.pagination(action, start, PER_PAGE, len(pms))
        + '<a href="./ucp.php?i=ucp_pm&amp;release=1">Release</a>' * bool(box(member, HELD))
        + "".join(map(html.pm_row, shown))
        + f'<select name="mark_option"><option value="delete_marked">X</option>{moves}</select>'
        * bool(pms)
    )
    return visit.page(html.form("viewfolder", action, visit.token(), {}, inside))


def _view(visit):
    pms = box(visit.member, visit.number("f"))
    pm = next((pm for pm in pms if pm.id == visit.number("p")), None)
    if pm is None:
        visit.refuse("Private message could not be found.")
    if pm.retracted:
        visit.refuse("This message was deleted by its author.", 403)
    return visit.page(html.pm_box(pm, visit.member.date_format))


def _apply_to_marked(visit):
    form, member = visit.form, visit.member
    ids = [int(value) for key, value in form.items(multi=True) if key.startswith("marked_msg_id")]
    inbox, option = box(member, INBOX), form["mark_option"]
    marked = [pm for pm in inbox if pm.id in ids]
    if option == "delete_marked":
        fields = {f"marked_msg_id[{n}]": pm for n, pm in enumerate(ids)}
        fields |= {"mark_option": option, "submit_mark": 1}
        visit.require_confirmation("ucp.php?i=pm&mode=view", fields)
    elif error := visit.token_error():
        visit.refuse(error)
    elif len(box(member, int(option))) + len(ids) > CAPACITY:
        visit.refuse("The destination folder seems to be full.")
    else:
        box(member, int(option)).extend(marked)
    inbox[:] = [pm for pm in inbox if pm not in marked]


def _options(visit):
    names = visit.member.folder_names
    has_room = len(names) < MAX_FOLDERS
    if "addfolder" in visit.form and has_room and not visit.token_error():
        names[len(names) + 1] = visit.form["foldername"]
        return html.notice(visit.member, "Folder added.")
    buttons = {"addfolder": "Add"} if has_room else {}
    return visit.page(html.form("ucp", "ucp.php?i=ucp_pm&mode=options", visit.token(), buttons))


def _compose(visit):
    action = "ucp.php?i=pm&mode=compose&action=post"
    if visit.member.newly_registered:
        said = "<p><strong>You are not yet authorised to use this feature.</strong></p>"
        return visit.page(html.form("viewfolder", "", {}, {}, said))
    ids = re.findall(r"address_list\[u\]\[(\d+)\]", " ".join(visit.form))
    to = [visit.board.members.get(int(user)) for user in ids]
    error = visit.form and (_address_error(to) or visit.message_error(floods=True))
    if error or "post" not in visit.form:
        return visit.page(html.editor(action, visit.token(), "", error or ""))
    pm = visit.board.append_pm(visit.member, to, visit.form["subject"], visit.message_html())
    visit.member.last_sent = visit.now
    then = f"{visit.board.url}/ucp.php?i=pm&mode=view&p={pm.id}"
    return html.notice(visit.member, "This message has been sent successfully.", then=then)


def _address_error(to):
    if not all(member and member.accepts_pms for member in to):
        return "Some users couldn’t be added as they have disabled private message receipt."
    return "" if 0 < len(to) <= MAX_RECIPIENTS else "Too many recipients, or none."
