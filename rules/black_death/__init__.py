"""Black Death, by John M. Stater. Page numbers in comments are the book's."""
