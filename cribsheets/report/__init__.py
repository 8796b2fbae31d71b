"""The season's story, its pages and its workbook."""
