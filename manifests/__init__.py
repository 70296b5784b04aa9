"""What can run, and when: trains, manifests, their groups and their schedules."""
