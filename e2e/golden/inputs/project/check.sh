for name in ${*:-a b}; do
  if grep -q right "$name.conf"; then echo "ok - $name"; else echo "not ok - $name"; status=1; fi
done
exit ${status:-0}
