"""The matplotlib backend of a page, for notebooks that draw with pyplot."""

from base64 import b64encode
from io import BytesIO

from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

FigureCanvas = FigureCanvasAgg


def as_png(figure: Figure) -> str:
    file = BytesIO()
    figure.savefig(file, format="png", bbox_inches="tight")
    return b64encode(file.getvalue()).decode()


def show(**_: object) -> None:
    """Show each open figure, and close it."""
    from matplotlib import pyplot

    figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
    pyplot.close("all")
    display(*figures)
