"""Running an experiment: from options or a config, through jobs, to a `Run`."""
