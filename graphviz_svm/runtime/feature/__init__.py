"""The job behind the Feature space view."""
