from fatebox.app.random_play import open_sample_table, random_answer, random_args, random_step

__all__ = ["open_sample_table", "random_answer", "random_args", "random_step"]
