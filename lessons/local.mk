# In the order that `lessons` lists them.
LESSONS =
