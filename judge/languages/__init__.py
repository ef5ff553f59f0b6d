"""What is known of programming languages: their data, their toolchains and their sources."""
