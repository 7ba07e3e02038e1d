"""The Python behind a page of the book: it runs a notebook's cells and widgets in a browser.

It does what a Jupyter kernel does, and starts in a fraction of the time. `worker` is the way in.
The page's own half is in gridlib/teach/site/static, and docs/site.md describes the whole.
"""
