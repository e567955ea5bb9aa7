"""How a paper is set on the page: as a document, pieces, a form or a poster."""
