from semkin.io import recovery

if workflow.is_main_process:
    with plainly():
        recovery.recover()


onstart:
    with plainly():
        recovery.record_run(local=workflow.local_exec)
