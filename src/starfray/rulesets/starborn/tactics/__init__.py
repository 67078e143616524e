"""What a regular captain does, which is also what a person is offered first."""
