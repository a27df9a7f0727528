"""Everything that draws: the table as text and as SVG, and the page of a win or a loss."""
