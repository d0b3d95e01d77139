#!/usr/bin/env bash
# slurm.sh FOLDER COMMAND...: run a command beside a single-node Slurm that keeps its files in FOLDER.
# All of it is in new namespaces: it has no network, touches no Slurm of the machine's, and ends with
# the command. The node claims 8 cores and two GPUs, whatever the machine has.
set -euo pipefail
if [ $$ != 1 ]; then
    exec unshare --net --uts --mount --pid --fork --kill-child --mount-proc bash "$0" "$@"
fi
state=$1
shift

hostname node
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mkdir -p "$state"/{etc,controller,spool}
printf '127.0.0.1 localhost\n127.0.0.2 node\n' >"$state/hosts"
mount --bind "$state/hosts" /etc/hosts
mount --bind "$state/etc" /etc/slurm
mount -t tmpfs -o mode=755 tmpfs /run

cat >/etc/slurm/slurm.conf <<CONF
ClusterName=test
SlurmctldHost=node(127.0.0.2)
SlurmUser=root
AuthType=auth/munge
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
GresTypes=gpu
MinJobAge=3600
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/spool
SlurmctldLogFile=$state/controller.log
SlurmdLogFile=$state/node.log
JobCompType=jobcomp/filetxt
JobCompLoc=$state/jobs.txt
NodeName=node NodeAddr=127.0.0.2 CPUs=8 RealMemory=16000 Gres=gpu:2
PartitionName=main Nodes=node Default=YES State=UP
CONF
mknod /run/gpu0 c 1 3
mknod /run/gpu1 c 1 5
echo 'Name=gpu File=/run/gpu[0-1]' >/etc/slurm/gres.conf

mkdir /run/munge
mungekey --create --keyfile /run/munge/key
munged --force --key-file /run/munge/key --log-file /run/munge/log --seed-file /run/munge/seed
slurmctld
slurmd
for _ in $(seq 60); do
    if [ "$(sinfo --noheader --format %T)" = idle ]; then
        "$@"
        exit
    fi
    sleep 0.5
done
tail "$state"/*.log
exit 1
