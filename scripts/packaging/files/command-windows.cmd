@echo off
rem Runs the command line on the Node inside the app.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Exposure Audit.exe" "%~dp0..\app.asar\bin\exposure-audit.js" %*
