"""A tournament's report: two CSV files, two offline pages and the replays that they link to."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from html import escape
from pathlib import Path

from gridlib.common.files import write_atomically
from gridlib.common.jobs import counter
from gridlib.common.sheets import sheet
from gridlib.pacman.arena.ratings import AVERAGE, Rating
from gridlib.pacman.arena.tournaments import ANY_DIGEST, GameResult, Tournament
from gridlib.pacman.draw.replays import replay_page
from gridlib.pacman.records import Record
from gridlib.ui import theme
from gridlib.ui.replay import player_html

ALL_PAIRINGS_UP_TO = 8  # bots; with more, a replay for every pairing would take minutes
STANDINGS = "bot,games,wins,draws,losses,forfeits,score,rating,rating_low,rating_high"
PRIVATE_NOTE = "<p>What a bot printed may quote its source, so only the organiser has it.</p>"
GAMES = "player_0,player_1,seed,turns,score_0,score_1,forfeit_0,forfeit_1,file"


def write_report(tournament: Tournament, progress: bool = True) -> Path:
    """Write the report into the tournament's folder, and return the path of its page."""
    tournament.folders.check_files()
    folder = tournament.folders.report
    standings = [
        (s.bot, s.games, s.wins, s.draws, s.losses, s.forfeits, round(s.score, 4), *s.rating)
        for s in tournament.standings
    ]
    games: list[tuple[object, ...]] = [
        (*r.names, r.seed, r.turns, *r.scores, *r.forfeits, f"games/{r.file.name}")
        for r in tournament.results
    ]
    if tournament.rounds:
        games = [(*row, r.round) for row, r in zip(games, tournament.results, strict=True)]
    write_atomically(folder / "standings.csv", sheet(STANDINGS, standings))
    write_atomically(folder / "games.csv", sheet(GAMES + ",round" * bool(tournament.rounds), games))
    if tournament.folders.aliases:
        who = {entry.bot.name: (entry.student, entry.id) for entry in tournament.entries}
        named = [(*who[row[0]], *row) for row in standings]
        write_atomically(
            tournament.folders.private / "standings.csv", sheet(f"student,id,{STANDINGS}", named)
        )
    shown = _chosen_games(tournament)
    _write_replays(folder, shown, progress)
    write_atomically(folder / "watch.html", _document("Games to watch", _watch_list(shown)))
    write_atomically(folder / "index.html", _document("Pac tournament", _page(tournament, shown)))
    return folder / "index.html"


def _write_replays(folder: Path, shown: Sequence[GameResult], progress: bool) -> None:
    """A page says which game it was made from, since one played again may have gone otherwise."""
    pages = {folder / _replay_file(result): result for result in shown}
    for page in (folder / "replays").glob(f"{ANY_DIGEST}.html"):
        if page not in pages:  # its game no longer counts
            page.unlink()
    with counter(progress, total=len(pages), unit="replay", leave=False) as count:
        for page, result in pages.items():
            digest = sha256(result.file.read_bytes() + player_html().encode()).hexdigest()
            stamp = f"<!-- made from {digest} -->\n".encode()
            if not (page.is_file() and page.read_bytes().endswith(stamp)):
                html = replay_page(Record.load(result.file, check=False))
                write_atomically(page, html.encode() + stamp)
            count(1)


def _replay_file(result: GameResult) -> str:
    return f"replays/{result.file.name.partition('.')[0]}.html"


def _highlights(tournament: Tournament, bot: str) -> dict[str, GameResult]:
    """A bot's win against its best-placed victim, and its loss to its worst-placed victor."""
    place = {row.bot: index for index, row in enumerate(tournament.standings)}
    games = sorted(tournament.results_of[bot], key=lambda result: place[result.opponent(bot)])
    fought = [result for result in games if not any(result.forfeits)]
    choices = {
        "best win": [result for result in fought if result.points(bot) == 1],
        "worst loss": [result for result in reversed(fought) if result.points(bot) == 0],
        "forfeit": [result for result in tournament.results_of[bot] if result.forfeit(bot)],
    }
    return {label: results[0] for label, results in choices.items() if results}


def _chosen_games(tournament: Tournament) -> list[GameResult]:
    bots = [row.bot for row in tournament.standings]
    chosen = [result for bot in bots for result in _highlights(tournament, bot).values()]
    for index, bot in enumerate(bots):  # a game with each bot below it, or with the next only
        met = [other for other in bots[index + 1 :] if (bot, other) in tournament.points]
        for other in met[: 1 if len(bots) > ALL_PAIRINGS_UP_TO else None]:
            chosen.append(next(r for r in tournament.results_of[bot] if other in r.names))
    return list(dict.fromkeys(chosen))


def _document(title: str, body: str) -> str:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,"><style>{style}</style></head><body>
<h1>{title}</h1>
{body}</body></html>
"""


def _watch_list(shown: Sequence[GameResult]) -> str:
    """The replays in an order that tells nothing of how they, or the tournament, end."""
    games = sorted(shown, key=lambda result: (result.round, result.names, result.seed))
    items = "".join(
        f"<li>{f'Round {game.round}: ' if game.round else ''}"
        f"{_link(game, ' against '.join(map(_text, game.names)))}</li>\n"
        for game in games
    )
    return f'<ul>{items}</ul><p>Then see <a href="index.html">the standings</a>.</p>\n'


def _page(tournament: Tournament, shown: Sequence[GameResult]) -> str:
    first, limits, rounds = tournament.first, tournament.limits, tournament.rounds
    ignored = "; ".join(map(_text, tournament.ignored))
    meetings = f"in each pairing of a {rounds}-round Swiss" if rounds else "between each two"
    order = "The order is by rating, since a score depends on whom a bot met. " if rounds else ""
    return f"""\
<p>{len(tournament.standings)} bots played {len(tournament.results):,} games, {tournament.games}
{meetings}, in league {first.league} from seed {first.seed}. A turn could take
{limits.turn_ms:g} ms and the first {limits.first_ms:g} ms.
The results are also in <a href="standings.csv">standings.csv</a> and
<a href="games.csv">games.csv</a>. <a href="watch.html">Games to watch</a> lists the replays
without their results.</p>
{f"<p>Left out: {ignored}.</p>" if ignored else ""}
<h2>Standings</h2>
<p>{order}The average rating is {AVERAGE}. A bot that is 200 above another should win three games in
four. Where two bots' 95% intervals overlap widely, their order may be luck.</p>
{_table("standings", _standings(tournament))}
<h2>Head to head</h2>
<p>The points that the row's bot took from the column's, out of {tournament.games}; a draw is a
half. Underlined numbers open a replay. Any other game in games.csv becomes one with
<code>gridlib pacman replay FILE -o replay.html</code>.</p>
{_table("grid", _grid(tournament, shown))}
<h2>Forfeits</h2>
{"" if tournament.folders.show_stderr else PRIVATE_NOTE}
{_table("forfeits", _forfeits(tournament))}
"""


def _table(kind: str, rows: Iterable[str]) -> str:
    heading, *body = (f"<tr>{row}</tr>\n" for row in rows)
    table = f'<table class="{kind}"><thead>{heading}</thead><tbody>{"".join(body)}</tbody></table>'
    return f'<div class="scroll">{table}</div>' if body else "<p>None.</p>"


def _text(name: str) -> str:
    return f"<bdi>{escape(name)}</bdi>"


def _link(result: GameResult, label: str) -> str:
    return f'<a href="{_replay_file(result)}">{label}</a>'


def _standings(tournament: Tournament) -> Iterator[str]:
    yield (
        '<th>#</th><th class="text">Bot</th><th>Rating</th><th colspan="2" class="text">95% '
        "interval</th><th>Score</th><th>Won</th><th>Drawn</th><th>Lost</th><th>Forfeits</th>"
        '<th class="text">Replays</th>'
    )
    ratings = [row.rating for row in tournament.standings]
    lowest, highest = min(r.low for r in ratings), max(r.high for r in ratings)
    for place, row in enumerate(tournament.standings, 1):
        counts = f"{row.score:.1%}", row.wins, row.draws, row.losses, row.forfeits
        links = [_link(game, label) for label, game in _highlights(tournament, row.bot).items()]
        yield (
            f'<td>{place}</td><td class="text">{_text(row.bot)}</td><td>{row.rating.value}</td>'
            f"<td>{row.rating.low} to {row.rating.high}</td>"
            f"<td>{_range_bar(row.rating, lowest, highest)}</td>"
            + "".join(f"<td>{count}</td>" for count in counts)
            + f'<td class="links">{", ".join(links)}</td>'
        )


def _range_bar(rating: Rating, lowest: int, highest: int) -> str:
    value, low, high = (100 * (point - lowest) / (highest - lowest) for point in rating)
    return (
        f'<div class="range"><span style="left:{low:.1f}%;width:{high - low:.1f}%"></span>'
        f'<b style="left:{value:.1f}%"></b></div>'
    )


def _grid(tournament: Tournament, shown: Sequence[GameResult]) -> Iterator[str]:
    bots = list(enumerate((row.bot for row in tournament.standings), 1))
    replays = {frozenset(result.names): result for result in shown}

    def cell(bot: str, other: str) -> str:
        if bot == other:
            return f'<td style="background:{theme.FAINT}"></td>'
        if (bot, other) not in tournament.points:
            return "<td></td>"
        points, game = tournament.points[bot, other], replays.get(frozenset((bot, other)))
        lead = 2 * points / tournament.games - 1
        colour = theme.mix(theme.PAPER, theme.SKY if lead > 0 else theme.ORANGE, 0.7 * abs(lead))
        text = _link(game, f"{points:g}") if game else f"{points:g}"
        return f'<td style="background:{colour}">{text}</td>'

    yield "<th></th>" + "".join(f'<th title="{escape(bot)}">{place}</th>' for place, bot in bots)
    for place, bot in bots:
        cells = "".join(cell(bot, other) for _, other in bots)
        yield f'<th class="text">{place} {_text(bot)}</th>{cells}'


def _forfeits(tournament: Tournament) -> Iterator[str]:
    yield '<th class="text">Bot</th><th>Games</th><th class="text">Reason, and the first case</th>'
    for row in tournament.standings:
        by_reason: dict[str, list[GameResult]] = {}
        for result in tournament.results_of[row.bot]:
            if reason := result.forfeit(row.bot):
                by_reason.setdefault(reason, []).append(result)
        for reason, (first, *rest) in list(by_reason.items())[:5]:
            stderr = Record.load(first.file, check=False).sides[first.names.index(row.bot)].stderr
            yield (
                f'<td class="text">{_text(row.bot)}</td><td>{1 + len(rest)}</td><td class="text">'
                f"{_text(reason)}, on turn {first.turns} against {_text(first.opponent(row.bot))}"
                f"{f'<pre>{escape(stderr)}</pre>' if stderr else ''}</td>"
            )
        if others := sum(map(len, list(by_reason.values())[5:])):
            yield (
                f'<td class="text">{_text(row.bot)}</td><td>{others}</td>'
                '<td class="text">other reasons; see games.csv</td>'
            )
