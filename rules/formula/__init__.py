"""Dice formulas, such as `4d6dl1+2`.

`parsing` turns the text into the tree of `terms`. `throwing` plays that tree with real dice, and
`odds` gives the chance of each total. The two must agree exactly, the limit on explosions included.
"""
