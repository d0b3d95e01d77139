"""Tables and lists as users save them: workbooks, or text with any separator."""
