"""The toolkit for HTML, workbooks and the terminal. It knows no feature."""
