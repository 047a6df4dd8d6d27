from lmir.lab import worker

worker.start()
