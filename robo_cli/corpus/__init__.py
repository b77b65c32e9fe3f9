"""From files to clusters: `formats` reads one document, `layouts` a whole corpus."""
