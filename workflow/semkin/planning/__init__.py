"""How the workflow divides its work into jobs, what each needs, and when one runs again."""
