"""The job engine: scheduler, dispatcher, worker and recovery, and the node that hosts them."""
