"""Find the options of a form that were not chosen, and the questions that were answered No.

This works on the final text, so that it holds for every format. The words stay in the text, as
they do on the page.
"""
