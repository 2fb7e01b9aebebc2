// bw's parser takes its own script for an argument when it sees Electron, which stands in for an old Node here.
delete process.versions.electron;
