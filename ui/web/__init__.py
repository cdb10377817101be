"""The phones' front end: a server that sends each phone its views, and a script that draws them."""
