"""What members see on their phones: a picture and a text for a chat, and a web site."""
