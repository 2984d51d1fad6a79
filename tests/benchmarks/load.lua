-- wrk script. Arguments: a file of bodies, one a line, and a Lua pattern that every answer must match.
local threads, requests, turn, expected = {}, {}, 0, nil
wrong, example = 0, ""

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  expected = args[2]
  wrk.headers["Content-Type"] = "application/json"
  for body in io.lines(args[1]) do
    table.insert(requests, wrk.format("POST", nil, nil, body))
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

function response(status, _, body)
  if status >= 300 or not body:find(expected) then
    wrong, example = wrong + 1, body
  end
end

function done(summary, latency)
  local errors = summary.errors
  local failed = threads[1]:get("wrong") + errors.connect + errors.read + errors.write + errors.timeout
  print("RESULT", summary.requests, summary.duration, latency:percentile(99), latency.max, failed)
  print(threads[1]:get("example"))
end
